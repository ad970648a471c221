/* A PpError is a GError, under a name that keeps GLib out of the public header. */
#pragma once

#include <perfplate/perfplate.h>

#include "base/error.h"

/* Passes an error, if there is one, to the caller. Returns whether there was none. */
bool pp_hand_over(GError *cause, PpError **error);
