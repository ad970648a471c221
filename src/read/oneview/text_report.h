/* The report that `maqao oneview --output-format=text` prints. */
#pragma once

#include "read/reader.h"

extern const PpReader pp_text_report_reader;
