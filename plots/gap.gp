# The gap over time, as the median of the repetitions inside their range:
# gnuplot -c plots/gap.gp results/tuned/report/eax_uniform-1000_gap.csv
DATA = ARG1
HERE = ARG0[1:strlen(ARG0) - strlen("gap.gp")]
load HERE."style.gp"
load HERE."series.gp"

stats DATA using (ACROSS = strcol("x_title"), column("x")) name "X" nooutput
set xlabel ACROSS noenhanced
set format "%.10g"
set logscale x
set xrange [X_min / 1.2:X_max * 1.2]
# Left to itself, gnuplot 6 spaces the tics of a short logarithmic axis linearly, and they overlap.
SPAN = X_max / X_min
MARKS = SPAN > 300 ? "1" : SPAN > 8 ? "1 2 5" : "1 1.5 2 3 4 5 7"
set xtics (10.0 ** floor(log10(X_min)))
do for [decade = floor(log10(X_min)):ceil(log10(X_max))] {
    set for [mark in MARKS] xtics add (mark * 10.0 ** decade)
}

# Logarithmic, but with room for a gap of 0.
KNEE = 0.002
set yrange [(LOW < 0 ? LOW : 0) - KNEE / 2:HIGH > 0.01 ? 10 ** ceil(log10(HIGH)) : 0.01]
set nonlinear y via sgn(y) * log(1 + abs(y) / KNEE) inverse sgn(y) * KNEE * (exp(abs(y)) - 1)
set ytics (-10, -1, -0.1, -0.01, 0, 0.01, 0.1, 1, 10, 100, 1000, 10000)

load HERE."bands.gp"
