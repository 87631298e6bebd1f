# The best value at each step, as the median of the repetitions inside their range:
# gnuplot -c plots/convergence.gp results/thesis/report/ga_europe_convergence.csv
DATA = ARG1
HERE = ARG0[1:strlen(ARG0) - strlen("convergence.gp")]
load HERE."style.gp"
load HERE."series.gp"

stats DATA using (ACROSS = strcol("x_title"), column("x")) name "X" nooutput
set xlabel ACROSS noenhanced
set xrange [0:X_max]
set format "%.10g"
if (LOW > 0 && HIGH / LOW > 30) { set logscale y; set ytics 10 }
if (LOW == HIGH) { set yrange [LOW - 1:HIGH + 1] }

dashes(i) = (i - 1) / 8 + 1
plot for [i = 1:N] DATA using "x":(only(i, column("low"))):(only(i, column("high"))) with filledcurves \
        linecolor rgb Colour[i] fillstyle transparent solid 0.18 noborder notitle, \
    for [i = 1:N] DATA using "x":(only(i, column("y"))) with lines linecolor rgb Colour[i] \
        linewidth 1.8 dashtype dashes(i) title Name[i]
load HERE."export.gp"
