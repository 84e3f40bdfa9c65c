# A film of the array: systole record demo-array --size 100x30 -o array.gif
version: 1
title: A systolic array
about: The ripple, from 4×4 to 64×64, as a half-minute film.
array:
  rows: 4
  cols: 4
  a:
    - [1, 2, 3, 4]
    - [5, 6, 7, 8]
    - [2, 0, 1, 3]
    - [4, 1, 2, 5]
    - [3, 3, 1, 2]
    - [1, 4, 2, 6]
  b:
    - [2, 1, 5, 3]
    - [1, 3, 2, 1]
    - [4, 2, 1, 6]
    - [1, 2, 3, 1]
script: |
  chapter Load
  say The weights of B shift in from the top, and each stays in its own processing element.
  wait 2.5
  speed 1.5
  play to 4
  chapter Ripple
  say Each row of A enters skewed, and crosses the grid as one diagonal band of colour.
  speed 1
  play to 9
  select pe 1 2
  say Every PE multiplies, adds the sum from above, and passes both values on.
  wait 4
  select none
  say Finished sums leave at the bottom: one element of C from each column in every cycle.
  speed 1.5
  play
  wait 1.5
  chapter At full size
  goto 0
  set array {rows: 64, cols: 64, preloaded: true, a: {random: [48, 64]}, b: {random: [64, 64]}}
  select pe 30 30
  select none
  say The same ripple crosses 64×64 PEs. Every register is stepped, so you can stop and look anywhere.
  speed 25
  play
  wait 2.8
