#include "api/errors.h"

bool
pp_hand_over(GError *cause, PpError **error)
{
    if (cause == NULL) {
        return true;
    }
    if (error != NULL) {
        *error = (PpError *)cause;
    } else {
        g_error_free(cause);
    }
    return false;
}

const char *
pp_error_message(const PpError *error)
{
    return ((const GError *)error)->message;
}

const char *
pp_error_file(const PpError *error)
{
    return pp_error_place((const GError *)error).file;
}

size_t
pp_error_line(const PpError *error)
{
    return pp_error_place((const GError *)error).line;
}

void
pp_error_free(PpError *error)
{
    if (error != NULL) {
        g_error_free((GError *)error);
    }
}
