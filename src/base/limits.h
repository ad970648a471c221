/* Input past one of these is refused at once, by name. The manual lists them. */
#pragma once

#include <glib.h>

#define PP_MAX_FILE_BYTES ((gsize)2 << 30)
#define PP_MAX_LINE_BYTES ((gsize)16 << 20)
#define PP_MAX_ROWS 10000000U
#define PP_MAX_COLUMNS 32768U
#define PP_MAX_RUN_COLUMNS 256U
#define PP_MAX_RUNS 1024U
#define PP_MAX_LOOP_DEPTH 256U
#define PP_MAX_TEMPLATE_NODES 10000000U
#define PP_MAX_IMAGE_PIXELS 16384
