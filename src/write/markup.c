#include "write/markup.h"

void
pp_markup_append_text(GString *out, const char *text, gssize length)
{
    g_autofree char *escaped = g_markup_escape_text(text, length);

    g_string_append(out, escaped);
}

void
pp_markup_append_data_url(GString *out, const char *media_type, const void *bytes, gsize size)
{
    g_autofree char *encoded = g_base64_encode(bytes, size);

    g_string_append_printf(out, "data:%s;base64,", media_type);
    g_string_append(out, encoded);
}
