# Completion for bash. The program supplies the words: see src/cli/complete.c.

# Sets `words` to those up to the cursor, unquoted, and whole again where bash split at = or :.
_systole_words() {
    local line=${COMP_LINE:0:COMP_POINT} piece i
    for ((i = 0; i <= COMP_CWORD; i++)); do
        [[ $i -gt 0 && $line != [[:space:]]* ]] || words+=('')
        line=${line#"${line%%[![:space:]]*}"}
        piece=${line:0:${#COMP_WORDS[i]}}
        line=${line:${#piece}}
        words[${#words[@]} - 1]+=${piece//[\\\"\']/}
    done
}

# Prints the folders that begin with $2, and the files of the kind $1.
_systole_files() {
    local file
    compgen -d -- "$2"
    compgen -f -- "$2" | while IFS= read -r file; do
        [[ -d ${file/#\~\//$HOME/} ]] && continue
        [[ $1 != '*' && " $1 " != *" ${file##*.} "* ]] || printf '%s\n' "$file"
    done
}

_systole() {
    local words=() files before line
    _systole_words
    # Readline replaces only $2, which is what follows the word's last = or :.
    local word=${words[${#words[@]} - 1]}
    local kept=${word%"${2//[\\\"\']/}"}
    COMPREPLY=()
    {
        IFS= read -r files
        IFS= read -r before
        while IFS=$'\t' read -r line _; do
            COMPREPLY+=("${line#"$kept"}")
        done
    } < <("${words[0]/#\~\//$HOME/}" complete -- "${words[@]:1}" 2>/dev/null)
    [[ ${#COMPREPLY[@]} -eq 1 && $COMPREPLY == *[=.] ]] && compopt -o nospace 2>/dev/null
    [[ $files ]] || return 0
    while IFS= read -r line; do
        line=$before$line
        COMPREPLY+=("${line#"$kept"}")
        compopt -o filenames 2>/dev/null
    done < <(_systole_files "$files" "${word#"$before"}")
    return 0
}

complete -F _systole systole
