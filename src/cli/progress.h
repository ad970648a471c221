/* A line on a terminal that says what is going on, once the work has taken a second. */
#pragma once

#include <glib.h>

/* Does nothing unless standard error is a terminal. Any thread may call these. */
void progress_show(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Takes the line away until the next progress_show(). */
void progress_clear(void);
