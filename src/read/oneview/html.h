/* ONE View's pages. Each is read for whatever tables it holds, whatever its name. */
#pragma once

#include "read/reader.h"
#include "read/table/builder.h"

extern const PpReader pp_html_reader;

#define PP_FORMAT_REPORT "MAQAO ONE View report"
#define PP_FORMAT_COMPARISON "MAQAO ONE View comparison"

/* The first page of a builder must hold functions or loops. */
gboolean pp_html_read(PpBuilder *builder, const PpSource *source, GError **error);
