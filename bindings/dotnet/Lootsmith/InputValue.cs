using System;
using System.Globalization;
using Lootsmith.Interop;

namespace Lootsmith;

/// <summary>The value of an input. A number, a bool or a string becomes one by itself.</summary>
public readonly struct InputValue
{
    private readonly NativePropertyType type;
    private readonly bool flag;
    private readonly long whole;
    private readonly double number;
    private readonly string? text;

    private InputValue(
        NativePropertyType type, bool flag = false, long whole = 0, double number = 0, string? text = null)
    {
        this.type = type;
        this.flag = flag;
        this.whole = whole;
        this.number = number;
        this.text = text;
    }

    public static implicit operator InputValue(bool value) => new(NativePropertyType.Bool, flag: value);

    public static implicit operator InputValue(string value) => new(NativePropertyType.Text, text: value);

    public static implicit operator InputValue(int value) => (long)value;

    public static implicit operator InputValue(uint value) => (long)value;

    public static implicit operator InputValue(long value) => new(NativePropertyType.Int, whole: value);

    /// <summary>Without this, C# would round it to a float.</summary>
    public static implicit operator InputValue(ulong value) =>
        value <= long.MaxValue ? (long)value : throw LootsmithException.Argument($"{value} is too large for an input");

    public static implicit operator InputValue(double value) => new(NativePropertyType.Float, number: value);

    /// <summary>It means its digits: 0.1f is 0.1, and not 0.10000000149.</summary>
    public static implicit operator InputValue(float value) =>
        double.Parse(value.ToString("R", CultureInfo.InvariantCulture), CultureInfo.InvariantCulture);

    internal IntPtr SetOnRoller(Handle roller, byte[] input) => type switch
    {
        NativePropertyType.Bool => Native.lootsmith_roller_set_bool(roller, input, flag),
        NativePropertyType.Int => Native.lootsmith_roller_set_int(roller, input, whole),
        NativePropertyType.Float => Native.lootsmith_roller_set_float(roller, input, number),
        _ => Native.lootsmith_roller_set_text(roller, input, Utf8.Argument(text, "value")),
    };

    internal IntPtr SetOnQuery(Handle query, byte[] input) => type switch
    {
        NativePropertyType.Bool => Native.lootsmith_query_set_bool(query, input, flag),
        NativePropertyType.Int => Native.lootsmith_query_set_int(query, input, whole),
        NativePropertyType.Float => Native.lootsmith_query_set_float(query, input, number),
        _ => Native.lootsmith_query_set_text(query, input, Utf8.Argument(text, "value")),
    };
}
