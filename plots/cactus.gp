# How many instances each series solves within a time:
# gnuplot -c plots/cactus.gp results/tuned/report/branch-and-bound_cactus.csv
DATA = ARG1
HERE = ARG0[1:strlen(ARG0) - strlen("cactus.gp")]
load HERE."style.gp"
load HERE."series.gp"

stats DATA using (ACROSS = strcol("x_title"), column("x")) name "X" nooutput
set xlabel ACROSS noenhanced
set format "%.10g"
set xrange [0.5:X_max + 0.5]
if (X_max <= 16) { set xtics 1 }
set logscale y
set ytics 10
set yrange [10 ** floor(log10(LOW / 1.1)):10 ** ceil(log10(HIGH * 1.1))]

plot for [i = 1:N] DATA using "x":(only(i, column("y"))) with linespoints linecolor rgb Colour[i] \
    linewidth 1.6 dashtype dashes(i) pointtype marker(i) pointsize (X_max > 40 ? 0.35 : 0.6) \
    pointinterval (X_max > 120 ? 10 : 1) title Name[i]
load HERE."export.gp"
