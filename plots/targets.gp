# The share of the targets, over all instances and runs, that each series has reached by a time:
# gnuplot -c plots/targets.gp results/tuned/report/eax_targets.csv
DATA = ARG1
HERE = ARG0[1:strlen(ARG0) - strlen("targets.gp")]
load HERE."style.gp"
load HERE."series.gp"
load HERE."time_axis.gp"

set yrange [0:103]
plot for [i = 1:N] DATA using "x":(only(i, column("y"))) with steps linecolor rgb Colour[i] \
         linewidth 1.8 dashtype dashes(i) title Name[i]
load HERE."export.gp"
