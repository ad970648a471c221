#pragma once

#include "read/source.h"

/* Fails, saying what the file is, unless it is text within the limits on lines and rows. */
gboolean pp_check_is_text(const PpSource *source, GError **error);
