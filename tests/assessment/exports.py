"""One invented class as each platform exports it. Two of its students share a name."""

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz (70),Week 2 (71),Final Score (2027)
,,,,,,Manual Posting,
    Points Possible,,,,,5.00,2.00,(read only)
"Oak, Jo",5501,0071,jo1,A,4.00,,80.00
"Oak, Jo",5502,0072,jo2,A,EX,,
"Née, Zoë",5503,0073,zoe,"A and B, late",,,
"Student, Test",5599,,8c1f,A,,,
"""
MOODLE = """\
"First name","Last name","ID number","Email address","Quiz: Quiz (Real)",\
"Assignment: Week 2 (Real)","Assignment: Week 2 (Percentage)","Course total (Real)"
Jo,Oak,0071,jo1@x.test,4.00,-,-,4.00
Jo,Oak,0072,jo2@x.test,-,-,-,-
Zoë,Née,0073,zoe@x.test,-,-,-,-
"""
WORKSHEET = """\
Identifier,"Full name","Email address",Status,Grade,"Maximum Grade","Feedback comments"
"Participant 901","Jo Oak",jo1@x.test,"Submitted, and
""on time"" too",,2.00,
"Participant 902","Jo Oak",jo2@x.test,Submitted,,2.00,
"Participant 903","Zoë Née",zoe@x.test,"No submission",,2.00,
"""
BLACKBOARD = """\
"Last Name"\t"First Name"\t"Username"\t"Student ID"\t"Total [Total Pts: up to 2 Score] |10"\t\
"Week 2 [Total Pts: 2 Score] |11"
"Oak"\t"Jo"\t"jo1"\t"0071"\t""\t"Needs Grading"
"Oak"\t"Jo"\t"jo2"\t"0072"\t""\t""
"Née"\t"Zoë"\t"zoe"\t"0073"\t""\t""
"Lee_PreviewUser"\t"Al"\t"lee_previewuser"\t""\t""\t""
"""
BRIGHTSPACE = """\
OrgDefinedId,Username,Last Name,First Name,\
Week 2 Points Grade <Numeric MaxPoints:2 Weight:10>,End-of-Line Indicator
#0071,#jo1,Oak,Jo,,#
#0072,#jo2,Oak,Jo,,#
#0073,#zoe,Née,Zoë,,#
"""
GRADESCOPE = """\
First Name,Last Name,SID,Email,Role
Al,Lee,,lee@x.test,Instructor
Jo,Oak,0071,jo1@x.test,Student
Jo,Oak,0072,jo2@x.test,Student
Zoë,Née,0073,zoe@x.test,Student
"""
REGISTRAR = """\
概率论 点名册,,,
课程号：P01,,,
序号,学生姓名,学号/工号,班级
1,王伟,0071,一班
2,王伟,0072,一班
小计,,2,
序号,学生姓名,学号/工号,班级
1,李祎,0073,二班
2,,,
合计,,3人,
任课教师：,,日期：,
"""


def saved(folder, text, encoding="utf-8", name="export.csv"):
    (path := folder / name).write_bytes(text.encode(encoding))
    return path
