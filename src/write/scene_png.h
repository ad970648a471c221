#pragma once

#include "write/writer.h"

/* Appends a scene as a PNG file at the job's resolution. Fails past the limit on pixels. */
gboolean pp_png_append_scene(GString *out, const PpScene *scene, const PpWriteJob *job,
                             GError **error);
