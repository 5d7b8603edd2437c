#pragma once
#include <cstdlib>
inline float tuned(const char* name, float usual) { const char* t = getenv(name); return t ? atof(t) : usual; }
#define T(name, usual) const float name = tuned(#name, usual)
