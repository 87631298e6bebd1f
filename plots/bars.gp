# Clustered bars: gnuplot -c plots/bars.gp results/thesis/report/clique_time.csv
# Colour is the variant and shade the machine. Published figures are hatched, and a bar that is
# only a lower bound, because of a time limit, ends in an arrow.
DATA = ARG1
HERE = ARG0[1:strlen(ARG0) - strlen("bars.gp")]
load HERE."style.gp"
load HERE."series.gp"

array Shade[N + 1]
Shade[N + 1] = 0
array Published[N]
stats DATA using (Shade[series(0)] = column("shade"), Published[series(0)] = column("published"), \
    LEVEL = column("level"), BAR = column("width"), column("cluster")) nooutput
CLUSTERS = STATS_max
stats DATA using "at_least" nooutput
BOUND_TITLE = STATS_max > 0 ? "lower bound from a timeout" : ""
KEY_ENTRIES = N + (STATS_max > 0)
longer(a, b) = strlen(a) > strlen(b) ? strlen(a) : strlen(b)
stats DATA using (longer(strcol("instance"), strcol("sweep"))) nooutput
CROWDED = CLUSTERS * STATS_max > 96
MEASURED = N - int(sum [i = 1:N] Published[i])
array Hatching[4] = [4, 5, 1, 2]
density(i) = Shade[i] < 3 ? 1 - 0.37 * Shade[i] : 0.26 * 0.6 ** (Shade[i] - 2)

if (LEVEL > 0) {
    LOW = LOW < LEVEL ? LOW : LEVEL
    HIGH = HIGH > LEVEL ? HIGH : LEVEL
    set arrow from graph 0, first LEVEL to graph 1, first LEVEL nohead dashtype 2 linecolor rgb "#444444" back
}
LOGARITHMIC = LOW > 0 && HIGH / LOW > 30
UPRIGHT = CLUSTERS / BAR < 14
ROOM = UPRIGHT ? 0.14 : 0.24
if (LOGARITHMIC) {
    FLOOR = 10 ** floor(log10(LOW / 1.3))
    set logscale y
    set ytics 10
    set yrange [FLOOR:HIGH * (HIGH / FLOOR) ** ROOM]
} else {
    FLOOR = 0
    set yrange [0:HIGH * (1 + ROOM)]
}
# A height raised by a share of the axis.
raised(y, share) = LOGARITHMIC ? y * (HIGH / FLOOR) ** share : y + HIGH * share
set format y "%.10g"
set xrange [0.5:CLUSTERS + 0.5]
TIC_FONT = CLUSTERS > 5 ? ",8" : ",9"
set xtics scale 0 noenhanced font TIC_FONT
TICS_HEIGHT = 1.0
if (CROWDED) {
    LEAN = STATS_max > 24 ? 60 : 30
    REACH = 0.17 * (STATS_max > 70 ? 70 : STATS_max)
    set xtics rotate by LEAN right
    TICS_HEIGHT = 0.7 + REACH * sin(LEAN * pi / 180)
    if (STATS_max > 16) { set lmargin at screen REACH * cos(LEAN * pi / 180) / WIDTH }
}

cluster_name(row) = strcol("instance").(strlen(strcol("sweep")) ? "\n".strcol("sweep") : "")
left(row) = column("x") - BAR * 0.46
right(row) = column("x") + BAR * 0.46
at_least(row) = column("at_least") > 0
bounded(value) = at_least(0) ? value : NaN
whiskered(value) = at_least(0) || column("published") > 0 ? NaN : value
label_height(row) = at_least(0) ? raised(column("y"), 0.06) : raised(column("high"), UPRIGHT ? 0.03 : 0.012)
LABELS = UPRIGHT ? 'center font ",8"' : 'rotate by 90 left font ",7"'

plot for [i = 1:MEASURED] DATA using "x":(only(i, column("y"))):(left(0)):(right(0)):(FLOOR):"y" \
        with boxxyerror linecolor rgb Colour[i] fillstyle solid density(i) border title Name[i], \
    for [i = MEASURED + 1:N] DATA using "x":(only(i, column("y"))):(left(0)):(right(0)):(FLOOR):"y" \
        with boxxyerror linecolor rgb Colour[i] fillstyle pattern Hatching[int(Shade[i]) % 4 + 1] border \
        title Name[i], \
    DATA using "x":(whiskered(column("low"))):(0):(column("high") - column("low")) with vectors arrowstyle 1 notitle, \
    for [end in "low high"] DATA using (column("x") - BAR / 5):(whiskered(column(end))):(BAR * 0.4):(0) \
        with vectors arrowstyle 1 notitle, \
    DATA using "x":(bounded(column("y"))):(0):(raised(column("y"), 0.04) - column("y")) \
        with vectors head filled size screen 0.008, 30 fixed linecolor rgb "black" title BOUND_TITLE, \
    DATA using "x":(label_height(0)):(strcol("label")) with labels @LABELS noenhanced notitle, \
    DATA using "cluster":(FLOOR):xticlabels(cluster_name(0)) with dots linecolor rgb "#444444" notitle
load HERE."export.gp"
