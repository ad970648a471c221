/* Breaks a document into pages. */
#pragma once

#include "document/document.h"

/* The frame of a page's whole body. */
PpFrame pp_page_frame(const PpPageSetup *page, const PpTheme *theme, PpTypesetter *typesetter);

/* One PpScene a page; at least one. */
GPtrArray *pp_paginate(const PpDocument *document, const PpTheme *theme, PpTypesetter *typesetter);

/* The whole document as one tall scene. */
PpScene *pp_unroll(const PpDocument *document, const PpTheme *theme, PpTypesetter *typesetter);
