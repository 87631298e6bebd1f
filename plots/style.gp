# What every figure shares. A script sets DATA and HERE, loads this, plots, and loads export.gp.
# Labels come from the data file's columns and are never evaluated.
set encoding utf8
set datafile separator comma
set terminal svg
set output "/dev/null"
set grid ytics linecolor rgb "#dddddd" linetype 1 linewidth 0.6 back
set border 3 linecolor rgb "#444444"
set tics nomirror out scale 0.5
# Whiskers are drawn as lines, because yerrorbars blanks a disc around each point.
set style arrow 1 nohead linecolor rgb "black" linewidth 0.8

# Okabe and Ito's palette, which colour-blind readers can tell apart.
array Palette[9] = ["#56B4E9", "#0072B2", "#E69F00", "#009E73", "#CC79A7", "#777777", "#D55E00", "#F0E442", \
                    "#000000"]
colour(place) = Palette[int(place) % 9 + 1]

stats DATA using (TITLE = strcol("title"), column("y")) name "Y" nooutput
set title TITLE noenhanced
WIDTH = 16.0
PLOT_HEIGHT = 8.0
TICS_HEIGHT = 1.3
KEY_COLUMNS = 1
KEY_ENTRIES = 0
