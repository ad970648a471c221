/* Page sizes, by name or by measure. */
#pragma once

#include "base/error.h"
#include "document/document.h"

/* PDF readers stop at 200 inches. */
#define PP_LARGEST_PAGE_PT 14400

/* Sets the size, scale and usual margin of a page whose flow is already set. */
gboolean pp_page_set_size(PpPageSetup *page, const char *size, PpPlace place, GError **error);
