# The share of instances that each series solves within a factor of the fastest:
# gnuplot -c plots/profile.gp results/tuned/report/branch-and-bound_profile.csv
DATA = ARG1
HERE = ARG0[1:strlen(ARG0) - strlen("profile.gp")]
load HERE."style.gp"
load HERE."series.gp"

# Each staircase starts on the floor, and runs on level to the right edge.
array First[N]
array FirstShare[N]
array Last[N]
array LastShare[N]
do for [i = 1:N] {
    stats DATA using (only(i, column("x"))) nooutput
    First[i] = STATS_min
    Last[i] = STATS_max
    stats DATA using (only(i, column("y"))) nooutput
    FirstShare[i] = STATS_min
    LastShare[i] = STATS_max
}
stats DATA using (ACROSS = strcol("x_title"), column("x")) name "X" nooutput
EDGE = X_max > 1.5 ? X_max ** 1.08 : 1.6
set xlabel ACROSS noenhanced
set format "%.10g"
set logscale x
set xtics 1, (EDGE > 300 ? 10 : EDGE > 4 ? 2 : 1.25)
unset mxtics
set xrange [EDGE ** -0.01:EDGE]
set yrange [0:103]
do for [i = 1:N] {
    set arrow from First[i], 0 to First[i], FirstShare[i] nohead \
        linecolor rgb Colour[i] linewidth 1.8 dashtype dashes(i)
    set arrow from Last[i], LastShare[i] to EDGE, LastShare[i] nohead \
        linecolor rgb Colour[i] linewidth 1.8 dashtype dashes(i)
}

plot for [i = 1:N] DATA using "x":(only(i, column("y"))) with steps linecolor rgb Colour[i] \
    linewidth 1.8 dashtype dashes(i) title Name[i]
load HERE."export.gp"
