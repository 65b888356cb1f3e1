/* The probes are those of the 64-bit mode. */
#include "x86_64.h"
