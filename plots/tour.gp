# A solution as a line in the plane: gnuplot -c plots/tour.gp results/thesis/report/ga_europe_best.csv
DATA = ARG1
HERE = ARG0[1:strlen(ARG0) - strlen("tour.gp")]
load HERE."style.gp"

stats DATA using (ACROSS = strcol("x_title"), column("x")) name "X" nooutput
set xlabel ACROSS noenhanced font ",8"
unset border
unset tics
unset grid
unset key
set size ratio -1
MARGIN = (X_max > Y_max ? X_max : Y_max) * 0.03
set xrange [-MARGIN:X_max + MARGIN]
set yrange [-MARGIN:Y_max + MARGIN]
PLOT_HEIGHT = 11.0
TICS_HEIGHT = 0.9

plot DATA using "x":"y" with lines linecolor rgb colour(1) linewidth 1.4, \
    DATA using "x":"y" with points pointtype 7 pointsize (X_records > 300 ? 0.15 : 0.55) linecolor rgb colour(6)
load HERE."export.gp"
