# Builds FOLDER/model: tests/rtl's weight-stationary array at SIDE x SIDE, through Verilator.

SOURCES := tests/rtl/ws_array.v tests/rtl/ws_pe.v tests/bench/verilator_model.cpp

$(FOLDER)/model: $(SOURCES) tests/bench/verilator.mk
	@echo 'Building the Verilator model, which takes a minute or two the first time.' >&2
	MAKEFLAGS= verilator --cc --exe --build -j 0 -O3 --x-assign fast --x-initial fast \
	    --top-module ws_array -GROWS=$(SIDE) -GCOLS=$(SIDE) -CFLAGS -DSIDE=$(SIDE) \
	    -MAKEFLAGS OPT_FAST=-O2 --Mdir $(FOLDER) -o model $(abspath $(SOURCES))
	@touch $@
