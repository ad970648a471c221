/* pp_suggest() is public, so that the command line advises as the library does. */
#pragma once

#include <glib.h>
#include <perfplate/perfplate.h>
