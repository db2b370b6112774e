# Bash completion for gameproof. Commands, flags and their choices come from --help, so they cannot fall behind.

# Offers the lines of standard input, which may hold spaces.
_gameproof_offer() {
  mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY
}

_gameproof_paths() {
  compopt -o filenames 2>/dev/null
  _gameproof_offer < <(compgen "$@")
}

_gameproof() {
  local program=${1/#\~/$HOME} current=$2 previous=$3 help shape
  COMPREPLY=()

  if ((COMP_CWORD == 1)); then
    help=$("$program" --help 2>/dev/null | sed -n 's/^  \([a-z]\+\)  .*/\1/p')
    _gameproof_offer < <(compgen -W "$help --help --version" -- "$current")
    return
  fi

  # Bash makes three words of --flag=value.
  if [[ $previous == = ]]; then
    previous=${COMP_WORDS[COMP_CWORD - 2]}
  elif [[ ${COMP_WORDS[COMP_CWORD]} == = ]]; then
    previous=${COMP_WORDS[COMP_CWORD - 1]} current=
  fi
  # It does the same to the NAME=VALUE of --set, whose value is no path.
  [[ $previous != --* && ($3 == = || ${COMP_WORDS[COMP_CWORD]} == =) ]] && return

  help=$("$program" "${COMP_WORDS[1]}" --help 2>/dev/null) || return
  # What follows the flag in its line of help: FILE, DIR, N, csv|bfile, or nothing.
  [[ $previous =~ ^--[a-z-]+$ ]] && shape=$(sed -n "s/^  $previous \([^ ]\+\).*/\1/p" <<<"$help")
  case ${shape-} in
    FILE | INPUT) # An output, or a list of positions: no game file.
      compopt -o filenames 2>/dev/null
      _gameproof_offer < <(compgen -f -- "$current" | grep -viE '\.(game|pddl)$')
      ;;
    DIR) _gameproof_paths -d -- "$current" ;;
    [a-z]*) _gameproof_offer < <(compgen -W "${shape//|/ }" -- "$current") ;;
    ?*) ;;
    *)
      if [[ $current == -* ]]; then
        _gameproof_offer < <(compgen -W "$(sed -n 's/^  \(-[a-z],\)\?\(--[a-z-]\+\).*/\2/p' <<<"$help")" -- "$current")
      else
        _gameproof_paths -d -- "$current"
        _gameproof_paths -f -X '!*.game' -- "$current"
        _gameproof_paths -f -X '!*.pddl' -- "$current"
      fi
      ;;
  esac
}

complete -F _gameproof gameproof
