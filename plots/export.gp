# Draws the last plot beside its data file, as SVG, PNG and PDF. Sizes are in centimetres.
KEY_ROWS = (KEY_ENTRIES + KEY_COLUMNS - 1) / KEY_COLUMNS
KEY_HEIGHT = KEY_ROWS > 0 ? 0.42 * KEY_ROWS + 0.3 : 0
HEIGHT = PLOT_HEIGHT + TICS_HEIGHT + KEY_HEIGHT
set bmargin at screen (TICS_HEIGHT + KEY_HEIGHT) / HEIGHT
if (KEY_HEIGHT > 0) {
    set key at screen 0.52, (KEY_HEIGHT - 0.05) / HEIGHT center top vertical maxrows KEY_ROWS \
        Left reverse samplen 2 width 2 font ",8" noenhanced
}
STEM = DATA[1:strlen(DATA) - 4]
set terminal pdfcairo size WIDTH cm, HEIGHT cm font "sans,10" fontscale 0.52 linewidth 0.7 noenhanced
set output STEM.".pdf"
replot
set terminal pngcairo size WIDTH * 100, HEIGHT * 100 font "sans,10" fontscale 2.1 linewidth 2.2 \
    pointscale 2 noenhanced
set output STEM.".png"
replot
set terminal svg size WIDTH * 50, HEIGHT * 50 dynamic font "sans-serif,10" fontscale 1.35 \
    background rgb "white" noenhanced
set output STEM.".svg"
replot
unset output
