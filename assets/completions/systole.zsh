#compdef systole
# Completion for zsh. The program supplies the words: see src/cli/complete.c.

local -a reply_lines whole unfinished
local line word result=1
reply_lines=("${(@f)$(${(Q)~words[1]} complete -- "${(@Q)words[2,CURRENT-1]}" "${(Q)PREFIX}" \
    2>/dev/null)}")
local files=$reply_lines[1] before=$reply_lines[2]

for line in "${(@)reply_lines[3,-1]}"; do
    word=${line%%$'\t'*}
    if [[ $word == *[=.] ]]; then
        unfinished+=("$word")
    else
        whole+=("${word//:/\\:}${${line#*$'\t'}:+:${line#*$'\t'}}")
    fi
done
_describe word whole && result=0
compadd -S '' -a unfinished && result=0

compset -p ${#before}
case $files in
'') ;;
/) _files -/ && result=0 ;;
'*') _files && result=0 ;;
*) _files -g "*.(${files// /|})(-.)" && result=0 ;;
esac
return result
