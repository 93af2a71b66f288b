#include "http/assets/assets.h"

const Asset *asset_find(const char *path)
{
    if (!strcmp(path, "/"))
        path = "/playground/index.html";
    for (const Asset *asset = assets; asset->path; asset++)
        if (!strcmp(asset->path, path))
            return asset;
    return NULL;
}

const char *asset_content_type(const Asset *asset)
{
    static const struct {
        const char *extension, *content_type;
    } types[] = {
        {".html", "text/html; charset=utf-8"},
        {".css", "text/css; charset=utf-8"},
        {".js", "text/javascript; charset=utf-8"},
        {".json", "application/json"},
        {".svg", "image/svg+xml"},
    };
    const char *extension = strrchr(asset->path, '.');
    for (size_t i = 0; extension && i < sizeof types / sizeof *types; i++)
        if (!strcmp(extension, types[i].extension))
            return types[i].content_type;
    return "application/octet-stream";
}
