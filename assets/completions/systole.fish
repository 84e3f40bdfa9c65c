# Completion for fish. The program supplies the words: see src/cli/complete.c.

function __systole_complete
    set -l words (commandline --tokenize --current-process --cut-at-cursor)
    set -l typed (commandline --current-token --cut-at-cursor)
    set -l word (string unescape -- "$typed")
    set -l program (string replace --regex '^~/' "$HOME/" -- $words[1])
    set -l lines ($program complete -- $words[2..] "$word" 2>/dev/null)
    string join \n -- $lines[3..]
    test -n "$lines[1]"; or return

    # For a command that it does not know, fish offers files.
    set -l name (string sub --start (math (string length -- "$lines[2]") + 1) -- "$typed")
    for file in (complete --do-complete "__systole_files $name" | string replace --regex '\t.*' '')
        set -l ending (string replace --regex '.*\.' '' -- $file)
        if test "$lines[1]" = '*'; or string match --quiet -- '*/' $file
            or contains -- $ending (string split ' ' -- $lines[1])
            printf '%s\n' "$lines[2]$file"
        end
    end
end

complete --command systole --no-files --arguments '(__systole_complete)'
