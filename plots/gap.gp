# The gap over time, as the median of the repetitions inside their range:
# gnuplot -c plots/gap.gp results/tuned/report/eax_uniform-1000_gap.csv
DATA = ARG1
HERE = ARG0[1:strlen(ARG0) - strlen("gap.gp")]
load HERE."style.gp"
load HERE."series.gp"

load HERE."time_axis.gp"

# Logarithmic, but with room for a gap of 0.
KNEE = 0.002
set yrange [(LOW < 0 ? LOW : 0) - KNEE / 2:HIGH > 0.01 ? 10 ** ceil(log10(HIGH)) : 0.01]
set nonlinear y via sgn(y) * log(1 + abs(y) / KNEE) inverse sgn(y) * KNEE * (exp(abs(y)) - 1)
set ytics (-10, -1, -0.1, -0.01, 0, 0.01, 0.1, 1, 10, 100, 1000, 10000)

load HERE."bands.gp"
