# One variant's time against the baseline's, with a point for each instance:
# gnuplot -c plots/scatter.gp results/tuned/report/against-the-study_scatter_cpu-bnb.csv
DATA = ARG1
HERE = ARG0[1:strlen(ARG0) - strlen("scatter.gp")]
load HERE."style.gp"
load HERE."series.gp"

stats DATA using (ACROSS = strcol("x_title"), column("bound")) name "BOUND" nooutput
set xlabel ACROSS noenhanced
set format "%.10g"
set logscale xy
FROM = 10 ** floor(log10(LOW / 1.1))
TO = 10 ** ceil(log10(HIGH * 1.1))
set xrange [FROM:TO]
set yrange [FROM:TO]
set xtics FROM, (TO / FROM > 2e5 ? 100 : 10)
set ytics 10
set grid xtics ytics
set size ratio 1
set arrow from FROM, FROM to TO, TO nohead dashtype 2 linecolor rgb "#444444" back
set label "equal times" at graph 0.97, 0.97 right rotate by 45 offset -0.6, 0.4 font ",8" textcolor rgb "#444444"
PLOT_HEIGHT = 10.0
KEY_ENTRIES = N + (BOUND_max > 0)
SIZE = BOUND_records > 200 ? 0.35 : 0.7
where(i, bound) = column("bound") == bound ? only(i, column("y")) : NaN

# The hollow marker is the one before the solid one.
plot for [i = 1:N] DATA using "x":(where(i, 0)) with points pointtype marker(i) pointsize SIZE \
        linecolor rgb Colour[i] title Name[i], \
    for [i = 1:N] DATA using "x":(where(i, 1)) with points pointtype marker(i) - 1 pointsize SIZE \
        linecolor rgb Colour[i] notitle, \
    keyentry with points pointtype (BOUND_max > 0 ? 6 : -1) pointsize 0.7 linecolor rgb "#444444" \
        title (BOUND_max > 0 ? "hollow: a time limit was reached" : "")
load HERE."export.gp"
