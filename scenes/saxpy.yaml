# out = a*x + y: the smallest useful kernel. Copy it out with `systole new saxpy`, and edit its source.
version: 1
title: A first kernel
view: code
speed: 50
dispatch:
  chip: cypress
  simds: 2
  compute:
    code: saxpy.o
    global: 512
    local: 64
    args:
      - {name: out, type: f32, count: 512}
      - {name: x, type: f32, random: 512, range: [0, 8]}
      - {name: y, type: f32, random: 512, range: [0, 1]}
      - {type: f32, value: 0.5}   # a
