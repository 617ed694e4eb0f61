struct Mark {
    float shift;
    uint color;
};
THRONG_ATTRIBUTES(Mark)
