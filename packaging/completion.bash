# Bash completion for hardbench. It asks the program for its commands, flags, problems and variants.

_hardbench_list() {
    # Without a device, listing does not wait for CUDA to start.
    CUDA_VISIBLE_DEVICES= "${COMP_WORDS[0]}" list 2>/dev/null
}

_hardbench() {
    local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]}
    local program=${COMP_WORDS[0]} command=${COMP_WORDS[1]} choices=
    if ((COMP_CWORD == 1)); then
        choices=$("$program" --help | sed -n 's/^  \([a-z]*\) .*/\1/p')
    elif [[ $word == -* ]]; then
        choices="--help $("$program" "$command" --help 2>/dev/null | sed -n 's/^  \(--[a-z-]*\).*/\1/p')"
    elif [[ $before == --variant ]]; then
        choices=$(_hardbench_list | awk -v problem="${COMP_WORDS[2]}:" \
            '/^[^ ]/ { inside = $1 == problem } inside && /^  [^ ]/ { print $1 }')
    elif ((COMP_CWORD == 2)) && [[ $command == solve || $command == check ]]; then
        choices=$(_hardbench_list | sed -n 's/^\([a-z]*\): .*/\1/p')
    elif ((COMP_CWORD == 2)) && [[ $command == fetch ]]; then
        choices="dimacs tsplib pace2019"
    fi
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -o default -F _hardbench hardbench
