#pragma once

#include "analyse/loop_survey.h"

/* Moves each inlined loop, with its time, to the row of the function that it was written in. */
void pp_follow_inlining(PpLoopSurvey *survey);
