# shellcheck shell=bash
# The program lists what may come next. Where it lists nothing, bash offers files.
_perfplate() {
    local word words=()

    # Bash splits --theme=dark into three words.
    for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
        [[ $word == = ]] || words+=("$word")
    done
    mapfile -t COMPREPLY < <("${1/#\~/$HOME}" --complete "${words[@]}" "${2#=}" 2>/dev/null | cut -f 1)
}

complete -o default -F _perfplate perfplate
