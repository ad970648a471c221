/* Kinds of time, named as ONE View names them: "Exe", "OMP", "MPI", "Math", "System", ... */
#pragma once

#include "analyse/breakdown.h"

/* Fills the breakdown's categories. Its functions must have their shares. */
void pp_breakdown_categorize(PpBreakdown *breakdown);

/* The run's percentage in that category: 0 if it has none, and missing if none are known. */
double pp_category_pct(const PpBreakdown *breakdown, const char *name);

/* What a category is called in a sentence: "the OpenMP runtime" for "OMP". NULL if it is not one
 * of ONE View's. */
const char *pp_category_phrase(const char *name);

/* What it is called in a figure: "OpenMP runtime". An unknown name stays as it is. */
const char *pp_category_label(const char *name);

/* Whether that category is a parallel runtime or the system, rather than the program's work. */
gboolean pp_category_is_overhead(const char *name);

/* The category that holds most of the group, as stated or as its module's name shows; or NULL. */
const char *pp_group_category(const PpBreakdown *breakdown, const PpGroup *group);

/* The category of a well-known library, by its name; or NULL. */
const char *pp_module_category(const char *module);

gboolean pp_module_is_library(const char *module);
