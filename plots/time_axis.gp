# A logarithmic axis of time, along the bottom.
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
