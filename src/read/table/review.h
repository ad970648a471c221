/* What only a whole table shows about its values. */
#pragma once

#include "profile/profile.h"

/* Fails if the rows cannot be the parts of one run. */
gboolean pp_review_sums(const PpRun *run, PpPlace place, GError **error);

/* If loops that were read as exclusive add up to too much, makes them inclusive and returns TRUE.
 */
gboolean pp_review_loop_scope(PpRun *run);

/* Sets the run's resolution, and removes the zeros that ONE View prints for a missing value. */
void pp_review_values(PpRun *run);

/* The sum of a metric over all rows; 0 without any. */
double pp_review_sum(const PpSheet *sheet, PpMetric metric);
