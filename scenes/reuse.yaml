# Reading memory costs more than multiplying, so an array uses each number that it reads many times.
version: 1
title: Read once, use many times
about: Count the reads from memory that an array saves.
worksheet: {array.rows: [64, 128], array.cols: [64, 96, 128, 256], batch: [64, 128, 192, 256]}
array:
  rows: 128
  cols: 128
  keep_results: false
  a: {random: [512, 512]}
  b: {random: [512, 512]}
script: |
  set array.dataflow ws
  let M = scene.array.m
  let K = scene.array.k
  let N = scene.array.n
  let C = scene.array.cols
  say Reading a number from memory costs far more energy than multiplying it. How many reads does a {=M}×{=K} by {=K}×{=N} product need?
  wait 6
  say It has {=M * K * N} multiplies. A processor that fetched both numbers for each of them would make {=2 * M * K * N} reads.
  wait 6
  ask In the array, a number from A is read once and passed along a row of {=C} PEs. B has {=N} columns. How often is each element of A read?
  speed {=array.textbook.cycles / 5.0}
  play
  answer array.a_reads / (M * K); The array holds {=min(C, N)} of the {=N} columns at a time, and A must be read again for each such group. B is read just once.
  assert array.a_reads == M * K * ceil(1.0 * N / C) && array.b_reads == K * N
  wait 7
  let before = array.reuse
  say That is {=array.operand_reads} reads in all. On average each took part in {=array.reuse as .1} multiplies. This figure is called the reuse.
  wait 6
  goto 0
  set array.rows {=K}; set array.cols {=N}
  ask Now let all of B fit, on {=K}×{=N} PEs. A is still {=M}×{=K}. In how many multiplies does the average read take part?
  speed {=(M + 2 * K + N) / 5.0}
  play
  answer array.reuse within 2%; Each number is read once: {=2 * array.macs} uses ÷ {=array.operand_reads} reads.
  assert array.operand_reads == M * K + K * N && array.reuse >= before
  wait 7
  say That is the textbook's figure, and it needs an array as large as B. The rest of the traffic is {=array.hops} cheap hops between neighbours.
  wait 7
