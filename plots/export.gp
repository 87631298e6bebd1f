# Draws the last plot beside its data file, as SVG, PNG and PDF. WIDTH and HEIGHT are centimetres.
STEM = DATA[1:strlen(DATA) - 4]
set terminal pdfcairo size WIDTH cm, HEIGHT cm font "sans,10" fontscale 0.45 linewidth 0.7 noenhanced
set output STEM.".pdf"
replot
set terminal pngcairo size WIDTH * 100, HEIGHT * 100 font "sans,10" fontscale 2.1 linewidth 2.2 \
    pointscale 2 noenhanced
set output STEM.".png"
replot
set terminal svg size WIDTH * 50, HEIGHT * 50 dynamic font "sans-serif,10" fontscale 1.3 \
    background rgb "white" noenhanced
set output STEM.".svg"
replot
unset output
