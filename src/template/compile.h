#pragma once

#include "template/files.h"
#include "template/program.h"

/* Checks every element, attribute and name, and fills the template with their steps. */
gboolean pp_template_compile(PpTemplate *template, const PpTemplateFiles *files, GError **error);
