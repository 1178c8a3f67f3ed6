using System;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;

namespace Bosskit.Tests
{
    /// <summary>Prints C that compiles only if the binding's structs and enums agree with bosskit.h.</summary>
    internal static class Layout
    {
        public static void Print()
        {
            Console.WriteLine("#include <bosskit/bosskit.h>");
            Type[] shared = { typeof(Vec2), typeof(NamedValue), typeof(Body), typeof(Senses), typeof(Intent) };
            Type[] inner = typeof(Native).GetNestedTypes(BindingFlags.NonPublic);
            foreach (Type type in shared.Concat(inner.Where(type => type.IsValueType))) PrintStruct(type);

            PrintEnum<BossResult>("BK_ERROR_", "Ok", "EventsFull");
            Assert("BK_OK", (int)BossResult.Ok);
            Assert("BK_EVENTS_FULL", (int)BossResult.EventsFull);
            PrintEnum<ValueKind>("BK_TYPE_");
            PrintEnum<Stage>("BK_STAGE_");
            PrintEnum<Explain>("BK_EXPLAIN_");
            PrintEnum<Report>("BK_REPORT_");
            PrintEnum<Verdict>("BK_VERDICT_");
            PrintEnum<Outcome>("BK_OUTCOME_", "None");
            PrintEnum<HitShape>("BK_SHAPE_", "None");
            PrintEnum<Conditions>("BK_INTENT_", "None");
            PrintEnum<EventKind>("BK_EVENT_", "None");
        }

        private static void PrintStruct(Type type)
        {
            string name = type == typeof(NamedValue) ? "bk_value" : "bk_" + SnakeCase(type.Name);
            Assert("sizeof(" + name + ")", Marshal.SizeOf(type));
            const BindingFlags all = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;
            foreach (FieldInfo field in type.GetFields(all))
            {
                string member = SnakeCase(field.Name);
                Type stored = field.FieldType.IsEnum ? Enum.GetUnderlyingType(field.FieldType) : field.FieldType;
                Assert($"offsetof({name}, {member})", Marshal.OffsetOf(type, field.Name).ToInt32());
                Assert($"sizeof((({name} *)0)->{member})", Marshal.SizeOf(stored));
            }
        }

        private static void PrintEnum<T>(string prefix, params string[] skipped)
        {
            foreach (string name in Enum.GetNames(typeof(T)).Except(skipped))
            {
                Assert(prefix + SnakeCase(name).ToUpperInvariant(), (int)Enum.Parse(typeof(T), name));
            }
        }

        private static string SnakeCase(string name) => Regex.Replace(name, "(?<=.)[A-Z]", "_$0").ToLowerInvariant();

        private static void Assert(string expression, int value) =>
            Console.WriteLine($"_Static_assert({expression} == {value}, \"C# differs\");");
    }
}
