#!/bin/sh
# An engine for the tests that takes the first free point of the top rows, unless MODE tells it to misbehave.
# usage: mock-engine.sh MODE [ARGUMENT]
mode=$1 argument=${2:-}
cr=$(printf '\r')
[ "$mode" != banner ] || echo "Mock, the engine"

free_point() {
  place=0
  while point=$((place % 15)),$((place / 15)) && is_taken "$point"; do place=$((place + 1)); done
}

is_taken() {
  case " $stones " in *" $1 "*) ;; *) false ;; esac
}

move() {
  free_point
  case $mode in
    crash) seq 300 >&2; printf 'out of cheese' >&2; exit 3 ;;
    hang) sleep 600 & echo $! $$ >>"${argument:-/dev/null}"; wait ;;
    flood) yes "MESSAGE all work and no play, for as long as anyone will listen to it, and then some more" ;;
    flood-line) yes | tr -d '\n' ;;
    flood-stderr) yes "all work and no play, for as long as anyone will listen to it, and then some more" >&2 ;;
    refuse) echo "ERROR not today"; return ;;
    garbled) echo "seven,seven"; exit ;;
    unended) printf 7,7; return ;;
    fixed) point=$argument ;;
    centre) is_taken 7,7 || point=7,7 ;;
    suggest) echo "SUGGEST $point"; return ;;
    fussy) echo "ERROR that setting was odd" ;;
    say) echo "MESSAGE $argument" ;;
    slow) sleep "$argument" ;;
    slow-at) [ "$turn" != "$argument" ] || sleep 600 ;;
    gate) until [ -e "$argument" ]; do : >"$argument.waiting"; sleep 0.05; done ;;
    stderr) echo "thinking" >&2; sleep 0.05 ;;
    chatter) printf 'thinking\rMESSAGE 3,3\r\n' ;;
    files) read -r x <beside.txt && read -r y <"${argument#*=}" && point=$x,$y && echo made >"$3" ;;
  esac
  stones="$stones $point"
  case $mode in
    chatter) printf '%s\r' "$point" ;;
    space) echo "$point " ;;
    *) echo "$point" ;;
  esac
}

# As the responder it gives ARGUMENT for its answer. With `owners` it cannot read rows that lack one.
swap2() {
  opening=''
  case $(echo "$stones" | wc -w | tr -d ' ') in
    0) echo "7,7 8,9 5,10" ;;
    3) case $argument$stones in owners*,*) echo SWAP ;; owners*) printf 'ERROR whose?\n1,1 2,2 3,3\n' ;; *) echo "$argument" ;; esac ;;
    *) echo SWAP ;;
  esac
}

while read -r word first second; do
  [ "$mode" = no-crlf ] || word=${word%"$cr"} first=${first%"$cr"} second=${second%"$cr"}
  case $word in
    ABOUT)
      case $mode in
        no-about) ;;
        hang-at-about) sleep 600 ;;
        *) echo 'name="Mock", version="1"' ;;
      esac
      ;;
    START | start | RESTART | RECTSTART)
      [ "$mode $started" != "one-game yes" ] || exit 4
      [ "$mode $first" != "small 20" ] || exit 5
      stones='' started=yes
      echo OK
      ;;
    INFO)
      [ "$first" != timeout_turn ] || turn=$second
      [ "$mode" != fussy ] || echo "ERROR Unknown command: $second"
      [ "$mode $first $second" != "no-renju rule 4" ] || echo "ERROR no such rule"
      ;;
    BOARD | board) stones='' ;;
    [0-9]*) stones="$stones ${word%,*}" ;;
    TURN) stones="$stones $first"; move "$@" ;;
    SWAP2BOARD) stones='' opening=$mode ;;
    BEGIN | DONE | done) if [ "$opening" = swap2 ]; then swap2; else move "$@"; fi ;;
    PLAY) stones="$stones $first"; echo "$first" ;;
    END)
      [ "$mode" != farewell ] || echo "Goodbye"
      [ "$mode" = immortal ] || exit
      ;;
  esac
done
