c a comment
s cqu 2
v 1
v 2
