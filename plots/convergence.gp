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

load HERE."bands.gp"
