# Reads each series' name and colour, and the range of the values.
stats DATA using (UP = strcol("y_title"), column("series")) name "SERIES" nooutput
N = int(SERIES_max)
# gnuplot looks at the first item even of an empty loop, so each array has a spare.
array Name[N + 1]
array Colour[N + 1]
Name[N + 1] = ""
Colour[N + 1] = colour(0)
series(row) = int(column("series"))
stats DATA using (Name[series(0)] = strcol("name"), Colour[series(0)] = colour(column("colour")), \
    column("low")) nooutput
LOW = STATS_min
stats DATA using "high" nooutput
HIGH = STATS_max
only(wanted, value) = series(0) == wanted ? value : NaN
# Series of one variant share its colour, so each also has its own dashes and marker.
dashes(i) = int(sum [j = 1:i] (Colour[j] eq Colour[i]))
array Marker[6] = [7, 5, 9, 13, 11, 15]
marker(i) = Marker[(i - 1) % 6 + 1]
set ylabel UP noenhanced

LONGEST = 0
do for [i = 1:N] { LONGEST = strlen(Name[i]) > LONGEST ? strlen(Name[i]) : LONGEST }
KEY_COLUMNS = LONGEST <= 26 ? 3 : LONGEST <= 46 ? 2 : 1
KEY_ENTRIES = N
