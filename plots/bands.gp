# Draws each series as a line inside its range.
plot for [i = 1:N] DATA using "x":(only(i, column("low"))):(only(i, column("high"))) with filledcurves \
        linecolor rgb Colour[i] fillstyle transparent solid 0.18 noborder notitle, \
    for [i = 1:N] DATA using "x":(only(i, column("y"))) with lines linecolor rgb Colour[i] \
        linewidth 1.8 dashtype dashes(i) title Name[i]
load HERE."export.gp"
