#pragma once

namespace scalewright {

/// E[max of n standard normals], by Blom's approximation (Statistical Estimates and Transformed Beta-Variables, 1958).
double expectedMaxOfNormals(double n);

/// The value that the largest of n standard normals stays under with this probability.
double quantileOfMaxOfNormals(double n, double chance);

} // namespace scalewright
