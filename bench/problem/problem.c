#include "problem/problem.h"

#include "problem/any_file.h"
#include "problem/library.h"

problem_type problem_of_library(const hb_problem *library) {
    return (problem_type){library->name,         library->size_unit, library->value_name,
                          direction_of(library), &library_back_end,  library};
}

problem_type problem_of_row(const row *run) {
    const hb_problem *library = row_library_problem(run);
    problem_type problem =
        library
            ? problem_of_library(library)
            : (problem_type){run->problem, "items", *run->value_name ? run->value_name : "value",
                             .back_end = *run->checker ? &any_file_back_end : NULL};
    problem.direction = row_direction(run);
    return problem;
}
