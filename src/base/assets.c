#include "base/assets.h"

const PpAsset *
pp_asset_find(const char *path)
{
    for (const PpAsset *asset = pp_assets; asset->path != NULL; asset++) {
        if (g_str_equal(asset->path, path)) {
            return asset;
        }
    }
    return NULL;
}
