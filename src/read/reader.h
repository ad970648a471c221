/* A reader is one input format. To add one, define it in a file and list it in read/read.c. */
#pragma once

#include "profile/profile.h"
#include "read/source.h"

typedef struct {
    const char *name;
    /* Whether the text is of this format. It looks at the content only, and changes nothing. */
    gboolean (*probe)(const PpSource *source);
    /* Appends runs to the profile's last input, and sets that input's `format`. */
    gboolean (*read)(PpProfile *profile, PpSource *source, GError **error);
} PpReader;

/* The reader that takes a text, or NULL. */
const PpReader *pp_reader_find(const PpSource *source);
