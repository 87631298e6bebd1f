# A metric against a size or an option, with its range:
# gnuplot -c plots/lines.gp results/thesis/report/memory_peak-memory-mib_by-vertices.csv
DATA = ARG1
HERE = ARG0[1:strlen(ARG0) - strlen("lines.gp")]
load HERE."style.gp"
load HERE."series.gp"

stats DATA using (ACROSS = strcol("x_title"), column("x")) name "X" nooutput
set xlabel ACROSS noenhanced
set format "%.10g"
if (X_min > 0 && X_max / X_min > 30) {
    set logscale x
    set xtics 10
    unset mxtics
    set xrange [X_min / 1.3:X_max * 1.3]
    across(x, caps) = x * (X_max / X_min) ** (caps * 0.006)
} else {
    set xrange [X_min - (X_max - X_min) / 25:X_max + (X_max - X_min) / 25]
    across(x, caps) = x + (X_max - X_min) * caps * 0.006
}
if (LOW > 0 && HIGH / LOW > 30) {
    set logscale y
    set ytics 10
} else {
    set yrange [LOW < 0 ? LOW : 0:HIGH > 0 ? HIGH * 1.1 : 1]
}

if (X_max - X_min < 8 && X_max - X_min >= 1 && X_min == int(X_min)) { set xtics 1 }
# Where their labels have room, the tics stand at the measured places.
PLACES = " "
with_place(x) = strstrt(PLACES, " ".x." ") || words(PLACES) > 20 ? PLACES : PLACES.x." "
stats [*:*][*:*] DATA using (PLACES = with_place(sprintf("%.10g", column("x"))), 1) nooutput
crowd(x) = sum [j = 1:words(PLACES)] (real(word(PLACES, j)) >= x && real(word(PLACES, j)) < across(x, 12))
if ((sum [i = 1:words(PLACES)] crowd(real(word(PLACES, i)))) == words(PLACES)) {
    set xtics (X_min)
    set for [place in PLACES] xtics add (real(place))
}

# A sweep of two options interleaves the series, whose rows must not break each other's lines.
set datafile missing NaN
plot for [i = 1:N] DATA using "x":(only(i, column("y"))) smooth unique with linespoints \
        linecolor rgb Colour[i] linewidth 1.6 dashtype dashes(i) pointtype marker(i) \
        pointsize 0.7 title Name[i], \
    DATA using "x":"low":(0):(column("high") - column("low")) with vectors arrowstyle 1 notitle, \
    for [end in "low high"] DATA using (across(column("x"), -1)):(column(end)): \
        (across(column("x"), 1) - across(column("x"), -1)):(0) with vectors arrowstyle 1 notitle
load HERE."export.gp"
