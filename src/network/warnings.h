/* What the user should hear about how a network was read and counted. */
#ifndef SYSTOLE_NETWORK_WARNINGS_H
#define SYSTOLE_NETWORK_WARNINGS_H

#include "network/network.h"

/* Fills in a counted network's `warnings`. */
void warnings_collect(Network *network);

#endif
