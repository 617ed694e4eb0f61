// Stages that spoil any draw they take part in. odd_stages.inc holds them, compiled for shader model 5.0.
struct Corner {
    float4 position : SV_Position;
};

struct Factors {
    float edges[3] : SV_TessFactor;
    float inside : SV_InsideTessFactor;
};

Factors no_factors() {
    return (Factors)0;
}

[domain("tri")] [partitioning("integer")] [outputtopology("triangle_cw")] [outputcontrolpoints(3)]
[patchconstantfunc("no_factors")]
Corner hull() {
    return (Corner)0;
}

[domain("tri")]
Corner domain(Factors factors, const OutputPatch<Corner, 3> corners) {
    return corners[0];
}

[maxvertexcount(1)]
void geometry(triangle Corner corners[3], inout PointStream<Corner> points) {
    points.Append((Corner)0);
}

[numthreads(1, 1, 1)]
void compute() {
}
