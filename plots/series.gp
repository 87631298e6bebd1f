# Reads each series' name and colour, and the range of the values.
stats DATA using (UP = strcol("y_title"), column("series")) name "SERIES" nooutput
N = int(SERIES_max)
array Name[N]
array Colour[N]
series(row) = int(column("series"))
stats DATA using (Name[series(0)] = strcol("name"), Colour[series(0)] = colour(column("colour")), \
    column("low")):"high" name "RANGE" nooutput
LOW = RANGE_min_x
HIGH = RANGE_max_y
only(wanted, value) = series(0) == wanted ? value : NaN
set ylabel UP noenhanced

LONGEST = 0
do for [i = 1:N] { LONGEST = strlen(Name[i]) > LONGEST ? strlen(Name[i]) : LONGEST }
KEY_COLUMNS = LONGEST <= 30 ? 3 : LONGEST <= 50 ? 2 : 1
KEY_ROWS = (N + KEY_COLUMNS - 1) / KEY_COLUMNS
HEIGHT = 9.0 + 0.4 * KEY_ROWS
set key below left vertical maxrows KEY_ROWS
