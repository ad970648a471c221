#compdef perfplate
# The program lists what may come next. Where it lists nothing, zsh offers files.
local -a before offers

before=("${(@)words[2,CURRENT-1]}")
if compset -P 1 '--*='; then
    before+=("${IPREFIX%=}")
fi
offers=(${(f)"$(${~words[1]} --complete "${before[@]}" "$PREFIX" 2>/dev/null)"})
offers=("${offers[@]/$'\t'/:}")
_describe argument offers || _files
